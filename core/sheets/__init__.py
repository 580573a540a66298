"""Reading and writing CSV and Excel files. Nothing here needs Django."""
