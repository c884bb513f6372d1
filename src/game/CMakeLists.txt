drift_module(game FOLDERS app camera drawing physics saving scenes scripting
             USES entities physics script render)
