"""Hard templates across devices."""
