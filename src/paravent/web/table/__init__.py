"""The parts of the table that every game uses: fights, buttons, their odds and warnings, and who is awaited."""
