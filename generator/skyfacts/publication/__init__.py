"""Gathering what the site and the `--html` page show, so that their templates only have to be rendered."""
