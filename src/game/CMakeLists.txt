drift_module(game FOLDERS app camera drawing flow physics saving scenes scripting
             USES entities physics script render)
