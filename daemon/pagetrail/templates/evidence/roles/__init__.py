"""What a field is, such as the headline or the current price, which outlasts a redesign that keeps no markup."""
