drift_module(entities USES base)
