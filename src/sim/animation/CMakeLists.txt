drift_module(animation USES content)
