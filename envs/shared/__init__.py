"""What several platforms use: the browser, drawing, local servers, and the host of apps."""
