// The classes of osgViewer, which are registered when the plugin is loaded.
#include "osgWrappers/table/Table.h"

#include <osgViewer/Keystone>
#include <osgViewer/config/AcrossAllScreens>
#include <osgViewer/config/PanoramicSphericalDisplay>
#include <osgViewer/config/SingleScreen>
#include <osgViewer/config/SingleWindow>
#include <osgViewer/config/SphericalDisplay>
#include <osgViewer/config/WoWVxDisplay>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgViewer) refers to.
extern "C" void wrapper_serializer_library_osgViewer() {}

#define CONFIG(NAME) OSG_TABLE(osgViewer::NAME, "osgViewer::" #NAME, "osgViewer::ViewConfig", create<C>)

namespace wrappers
{
namespace
{
template<class C> void describeSphere(TableOf<C>& table)
{
    VALUE(double, Radius);
    VALUE(double, Collar);
    VALUE(unsigned int, ScreenNum);
    PICTURE(IntensityMap);
    VALUE(osg::Matrixd, ProjectionMatrix);
}

void describeConfigs(Library& library)
{
    library.add("osgViewer::ViewConfig", "", create<osgViewer::ViewConfig>);
    library.add("osgViewer::AcrossAllScreens", "", create<osgViewer::AcrossAllScreens>);
    CONFIG(SingleScreen) VALUE(unsigned int, ScreenNum);
    CONFIG(SingleWindow)
    {
        VALUE(int, X);
        VALUE(int, Y);
        VALUE(int, Width);
        VALUE(int, Height);
        VALUE(unsigned int, ScreenNum);
        VALUE(bool, WindowDecoration);
        VALUE(bool, OverrideRedirect);
    }
    CONFIG(SphericalDisplay) describeSphere(table);
    CONFIG(PanoramicSphericalDisplay) describeSphere(table);
    CONFIG(WoWVxDisplay)
    {
        VALUE(unsigned int, ScreenNum);
        VALUE(float, DisparityZD);
        VALUE(float, DisparityVZ);
        VALUE(float, DisparityM);
        VALUE(float, DisparityC);
    }
}

void describeKeystone(Library& library)
{
    OSG_TABLE(osgViewer::Keystone, "osgViewer::Keystone", "", create<C>)
    {
        VALUE(bool, KeystoneEditingEnabled);
        VALUE(osg::Vec4f, GridColor);
        VALUE(osg::Vec2d, BottomLeft);
        VALUE(osg::Vec2d, BottomRight);
        VALUE(osg::Vec2d, TopLeft);
        VALUE(osg::Vec2d, TopRight);
    }
}

const struct ViewerLibrary : Library
{
    ViewerLibrary()
    {
        describeConfigs(*this);
        describeKeystone(*this);
        publish();
    }
} viewerLibrary;
} // namespace
} // namespace wrappers
