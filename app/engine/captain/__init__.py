"""What a computer captain is told, and what it gives back. Each game supplies the judgement."""
