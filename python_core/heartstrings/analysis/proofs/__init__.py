"""What can be proven about rules without playing them."""
