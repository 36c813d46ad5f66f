set(sources
    SwitchLayer.cpp
)
