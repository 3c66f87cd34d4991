"""What every layer needs: errors, files, retries, times and the names of things in the sky."""
