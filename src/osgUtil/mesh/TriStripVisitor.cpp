#include <osgUtil/TriStripVisitor>

#include "Storing.h"
#include "Strips.h"

namespace osgUtil
{
namespace
{

mesh::StripSettings settingsOf(const TriStripVisitor& visitor)
{
    return {visitor.getCacheSize(), visitor.getMinStripSize(), visitor.getIndexMesh(),
            visitor.getGenerateFourPointPrimitivesQuads(), visitor.getMergeTriangleStrips()};
}

} // namespace

void TriStripVisitor::stripify(osg::Geometry& geometry) { mesh::stripify({&geometry}, settingsOf(*this)); }

void TriStripVisitor::stripify() { mesh::stripify(mesh::withoutAnimated(_geometryList), settingsOf(*this)); }

void TriStripVisitor::mergeTriangleStrips(osg::Geometry::PrimitiveSetList& primitives)
{
    osg::Geometry::PrimitiveSetList result;
    mesh::Part joined;
    joined.mode = GL_TRIANGLE_STRIP;
    std::optional<std::size_t> place;
    for (const osg::ref_ptr<osg::PrimitiveSet>& set : primitives)
    {
        const bool joins = set && set->getDrawElements() && set->getMode() == GL_TRIANGLE_STRIP &&
                           (!place || set->getNumInstances() == joined.instances);
        if (!joins || !place) result.push_back(set);
        if (!joins) continue;

        if (!place) place = result.size() - 1;
        joined.instances = set->getNumInstances();
        mesh::Indices strip;
        for (unsigned i = 0; i < set->getNumIndices(); ++i) strip.push_back(set->index(i));
        mesh::joinStrip(joined.indices, strip);
    }
    if (result.size() == primitives.size()) return;
    result[*place] = mesh::makeElements(joined);
    primitives = std::move(result);
}

} // namespace osgUtil
