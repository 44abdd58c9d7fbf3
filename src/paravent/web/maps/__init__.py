"""Battle maps in the browser: on the table, in the editor and on the table's screen."""
