#include "support/Quad.h"

namespace test
{

osg::ref_ptr<osg::Geometry> makeQuad(float halfSize, const osg::Vec3& center)
{
    osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec3Array> normals = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec2Array> texCoords = new osg::Vec2Array;
    for (const osg::Vec2& corner : {osg::Vec2(0, 0), osg::Vec2(1, 0), osg::Vec2(1, 1), osg::Vec2(0, 1)})
    {
        vertices->push_back(center + osg::Vec3(corner.x() * 2 - 1, corner.y() * 2 - 1, 0) * halfSize);
        normals->push_back(osg::Vec3(0, 0, 1));
        texCoords->push_back(corner);
    }

    const GLushort indices[] = {0, 1, 2, 0, 2, 3};
    osg::ref_ptr<osg::Geometry> quad = new osg::Geometry;
    quad->setVertexArray(vertices.get());
    quad->setNormalArray(normals.get(), osg::Array::BIND_PER_VERTEX);
    quad->setTexCoordArray(0, texCoords.get(), osg::Array::BIND_PER_VERTEX);
    quad->addPrimitiveSet(new osg::DrawElementsUShort(GL_TRIANGLES, 6, indices));
    return quad;
}

osg::ref_ptr<osg::Geometry> makeQuad(const osg::Vec4& color, float halfSize, const osg::Vec3& center)
{
    osg::ref_ptr<osg::Geometry> quad = makeQuad(halfSize, center);
    quad->setColorArray(new osg::Vec4Array(1, &color), osg::Array::BIND_OVERALL);
    return quad;
}

} // namespace test
