"""skyfacts: questions about the sky that a calculation settles."""
