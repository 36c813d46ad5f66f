// Registers the classes of osg when the plugin is loaded.
#include "Methods.h"
#include "osgWrappers/table/Table.h"

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osg) refers to.
extern "C" void wrapper_serializer_library_osg() {}

namespace wrappers
{

namespace
{

const struct OsgLibrary : Library
{
    OsgLibrary()
    {
        for (auto describe :
             {describeObjects, describeNodes, describePagedNodes, describeCamera, describeAnimation, describeArrays,
              describeGeometry, describeShapes, describeStateSet, describeVertexAttributes, describeFragmentAttributes,
              describeTextures, describePrograms, describeComposition})
            describe(*this);
        publish();
        addMethods();
    }
} osgLibrary;

} // namespace

} // namespace wrappers
