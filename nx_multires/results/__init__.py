"""What the calls return, with its tables, plots and files."""
