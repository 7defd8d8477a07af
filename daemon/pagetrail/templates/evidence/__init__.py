"""What is known of a value, by which learning chooses it and repair finds it again."""
