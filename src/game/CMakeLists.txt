drift_module(game FOLDERS app camera drawing physics saving scenes USES entities physics render)
