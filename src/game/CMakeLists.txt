drift_module(game FOLDERS app camera drawing physics USES entities physics render)
