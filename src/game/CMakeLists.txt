drift_module(game FOLDERS app camera drawing editing flow physics saving scenes scripting scripting/bindings
             USES entities physics script render)
foreach(library draw game json physics timers tween)
    drift_embed_text(drift_game drift_${library}_source scripting/bindings/${library}.drs)
endforeach()
