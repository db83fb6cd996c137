"""What runs on the Pi: senses make events, the wizard makes cues, the stage performs them."""
