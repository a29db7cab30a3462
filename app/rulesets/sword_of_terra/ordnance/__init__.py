"""What is launched, and strikes later."""
