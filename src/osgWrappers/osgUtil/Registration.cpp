// Registers the classes of osgUtil when the plugin is loaded.
#include "osgWrappers/table/Table.h"

#include <osgUtil/CullVisitor>
#include <osgUtil/DeferredRenderer>
#include <osgUtil/UpdateVisitor>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgUtil) refers to.
extern "C" void wrapper_serializer_library_osgUtil() {}

namespace wrappers
{

namespace
{

void transferDeferredRenderer(Transfer& io, osgUtil::DeferredRenderer& renderer)
{
    io.keyword("LightingStateSet").open();
    const auto read = io.object(renderer.getLightingStateSet());
    io.close();
    if (read) renderer.setLightingStateSet(read->asStateSet());
}

void describeUtilities(Library& library)
{
    library.add("osgUtil::CullVisitor", "NodeVisitor", create<osgUtil::CullVisitor>);
    library.add("osgUtil::UpdateVisitor", "NodeVisitor", create<osgUtil::UpdateVisitor>);
    OSG_TABLE(osgUtil::DeferredRenderer, "osgUtil::DeferredRenderer", "Node Group", create<C>)
    {
        table.newClass<transferDeferredRenderer>("DeferredRenderer", 1, "osg::Group", "its deferred lighting");
    }
}

const struct UtilityLibrary : Library
{
    UtilityLibrary()
    {
        describeUtilities(*this);
        publish();
    }
} utilityLibrary;

} // namespace

} // namespace wrappers
