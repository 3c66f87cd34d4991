"""Data through Jinja into a staged docs folder, and that through MkDocs into a site."""
