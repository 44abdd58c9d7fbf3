"""Map files: Universal VTT and plain pictures, and the tiles that are cut from them."""
