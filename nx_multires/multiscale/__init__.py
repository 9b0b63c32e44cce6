"""Every resolution at once, and the verdict on which of them are real."""
