"""Drawing questions and their key."""
