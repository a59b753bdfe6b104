"""The mouse on the main screen: the map, the row of buttons and the menu of deeds."""
