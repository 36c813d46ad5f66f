// Showing a ConvexPolyhedron.
#include <osgShadow/ConvexPolyhedron>

#include <osg/Geode>
#include <osgDB/WriteFile>

namespace osgShadow
{
namespace
{
/// Where the plane runs through the surroundings of the solid.
ConvexPolyhedron sheetOf(const osg::Plane& plane, const ConvexPolyhedron& solid)
{
    osg::BoundingBox surroundings;
    surroundings.expandBy(osg::BoundingSphere(solid.computeBoundingBox()));
    ConvexPolyhedron sheet;
    sheet.setToBoundingBox(surroundings);
    sheet.cut(plane, "plane");
    sheet._faces.remove_if([](const ConvexPolyhedron::Face& face) { return face.name != "plane"; });
    return sheet;
}
} // namespace

osg::Geometry* ConvexPolyhedron::buildGeometry(const osg::Vec4d& colorOutline, const osg::Vec4d& colorInside,
                                               osg::Geometry* useGeometry) const
{
    osg::Geometry* geometry = useGeometry ? useGeometry : new osg::Geometry;
    geometry->removePrimitiveSet(0, geometry->getNumPrimitiveSets());
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec4Array> colors = new osg::Vec4Array;
    const auto addFaces = [&](GLenum mode, const osg::Vec4& color) {
        if (color.a() == 0) return;
        for (const Face& face : _faces)
        {
            geometry->addPrimitiveSet(new osg::DrawArrays(mode, vertices->size(), face.vertices.size()));
            for (const osg::Vec3d& vertex : face.vertices) vertices->push_back(vertex);
        }
        colors->resize(vertices->size(), color);
    };
    addFaces(GL_LINE_LOOP, colorOutline);
    addFaces(GL_TRIANGLE_FAN, colorInside);
    geometry->setVertexArray(vertices);
    geometry->setColorArray(colors, osg::Array::BIND_PER_VERTEX);

    osg::StateSet& state = *geometry->getOrCreateStateSet();
    state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    state.setMode(GL_BLEND, osg::StateAttribute::ON);
    state.setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    return geometry;
}

bool ConvexPolyhedron::dumpGeometry(const Face* face, const osg::Plane* plane, ConvexPolyhedron* base,
                                    const char* filename, const osg::Vec4d& colorOutline, const osg::Vec4d& colorInside,
                                    const osg::Vec4d& faceColorOutline, const osg::Vec4d& faceColorInside,
                                    const osg::Vec4d& planeColorOutline, const osg::Vec4d& planeColorInside,
                                    const osg::Vec4d& baseColorOutline, const osg::Vec4d& baseColorInside) const
{
    const osg::ref_ptr<osg::Geode> model = new osg::Geode;
    model->addDrawable(buildGeometry(colorOutline, colorInside));
    if (base) model->addDrawable(base->buildGeometry(baseColorOutline, baseColorInside));
    if (plane) model->addDrawable(sheetOf(*plane, *this).buildGeometry(planeColorOutline, planeColorInside));
    if (face)
    {
        ConvexPolyhedron alone;
        alone._faces = {*face};
        model->addDrawable(alone.buildGeometry(faceColorOutline, faceColorInside));
    }
    return filename && osgDB::writeNodeFile(*model, filename);
}
} // namespace osgShadow
