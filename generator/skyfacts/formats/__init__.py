"""The typed shape of each file and request. JSON is parsed into one where it enters, and made where it leaves."""
