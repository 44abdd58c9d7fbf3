// The page that stands in for another while the server is busy. A `Refresh` header does not reload an address with a #.
import { spread } from "./busy.js";

setTimeout(() => location.reload(), spread(1000 * document.body.dataset.retryAfter));
