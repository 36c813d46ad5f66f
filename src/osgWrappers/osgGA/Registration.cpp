// Registers the classes of osgGA when the plugin is loaded.
#include "osgWrappers/table/Table.h"

#include <osgGA/EventVisitor>
#include <osgGA/FlightManipulator>
#include <osgGA/KeySwitchMatrixManipulator>
#include <osgGA/MultiTouchTrackballManipulator>
#include <osgGA/StateSetManipulator>
#include <osgGA/TerrainManipulator>
#include <osgGA/Widget>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgGA) refers to.
extern "C" void wrapper_serializer_library_osgGA() {}

#define GA_CLASS(NAME, BASES) OSG_TABLE(osgGA::NAME, "osgGA::" #NAME, BASES, create<C>)
#define PLAIN_GA_CLASS(NAME, BASES) library.add("osgGA::" #NAME, BASES, create<osgGA::NAME>)

namespace wrappers
{

namespace
{

void describeEvents(Library& library)
{
    PLAIN_GA_CLASS(EventVisitor, "NodeVisitor");
    PLAIN_GA_CLASS(GUIEventHandler, "");
    GA_CLASS(GUIEventAdapter, "")
    {
        VALUE(double, Time);
        ENUM(EventType, "NONE PUSH RELEASE DOUBLECLICK=4 DRAG=8 MOVE=16 KEYDOWN=32 KEYUP=64 FRAME=128 RESIZE=0x100 "
                        "SCROLL=0x200 PEN_PRESSURE=0x400 PEN_ORIENTATION=0x800 PEN_PROXIMITY_ENTER=0x1000 "
                        "PEN_PROXIMITY_LEAVE=0x2000 CLOSE_WINDOW=0x4000 QUIT_APPLICATION=0x8000 USER=0x10000");
        VALUE(int, Key);
        VALUE(int, UnmodifiedKey);
        VALUE(int, ModKeyMask);
        ENUM(MouseYOrientation, "Y_INCREASING_UPWARDS Y_INCREASING_DOWNWARDS");
        VALUE(float, Xmin);
        VALUE(float, Xmax);
        VALUE(float, Ymin);
        VALUE(float, Ymax);
        VALUE(float, X);
        VALUE(float, Y);
        VALUE(int, Button);
        VALUE(int, ButtonMask);
        ENUM(ScrollingMotion, "SCROLL_NONE SCROLL_LEFT SCROLL_RIGHT SCROLL_UP SCROLL_DOWN SCROLL_2D");
        VALUE(float, ScrollingDeltaX);
        VALUE(float, ScrollingDeltaY);
    }
    GA_CLASS(Widget, "Node Group")
    {
        ENUM(FocusBehaviour, "CLICK_TO_FOCUS FOCUS_FOLLOWS_POINTER EVENT_DRIVEN_FOCUS_DISABLED");
        VALUE(bool, HasEventFocus);
        VALUE(osg::BoundingBoxf, Extents);
    }
}

void transferKeyedManipulators(Transfer& io, osg::Object& object)
{
    auto& keySwitch = as<osgGA::KeySwitchMatrixManipulator>(object);
    const auto& all = keySwitch.getKeyManipMap();
    const auto current = std::ranges::find(all, keySwitch.getCurrentMatrixManipulator(),
                                           [](const auto& entry) { return entry.second.second.get(); });
    const int selected = io.value(current == all.end() ? -1 : int(std::distance(all.begin(), current)));

    io.entries(all, [&](int key, const auto& named) {
        key = io.value(key);
        const std::string name = io.value(named.first);
        const osg::ref_ptr<osg::Object> read = io.part(named.second.get());
        if (auto* manipulator = dynamic_cast<osgGA::CameraManipulator*>(read.get()); manipulator && io.apply())
            keySwitch.addMatrixManipulator(key, name, manipulator);
    });
    if (io.apply() && selected >= 0) keySwitch.selectMatrixManipulator(selected);
}

void describeManipulators(Library& library)
{
    PLAIN_GA_CLASS(FlightManipulator, "");
    PLAIN_GA_CLASS(MultiTouchTrackballManipulator, "");
    PLAIN_GA_CLASS(TerrainManipulator, "");
    PLAIN_GA_CLASS(TrackballManipulator, "");
    GA_CLASS(KeySwitchMatrixManipulator, "")
    {
        table.layout(
            "KeyManipMap", [](const osg::Object& o) { return !as<C>(o).getKeyManipMap().empty(); },
            transferKeyedManipulators);
    }
    GA_CLASS(StateSetManipulator, "")
    {
        VALUE(int, KeyEventToggleBackfaceCulling);
        VALUE(int, KeyEventToggleLighting);
        VALUE(int, KeyEventToggleTexturing);
        VALUE(int, KeyEventCyclePolygonMode);
    }
}

const struct EventLibrary : Library
{
    EventLibrary()
    {
        describeEvents(*this);
        describeManipulators(*this);
        publish();
    }
} eventLibrary;

} // namespace

} // namespace wrappers
