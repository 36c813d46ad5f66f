#include "Handles.h"

#include <osg/Material>

#include <cmath>

namespace osgManipulator
{
namespace
{
struct AlwaysCull : osg::DrawableCullCallback
{
    using osg::DrawableCullCallback::cull;
    bool cull(osg::NodeVisitor*, osg::Drawable*, osg::RenderInfo*) const override { return true; }
};

osg::ref_ptr<osg::Geode> unlit(osg::ref_ptr<osg::Geometry> mesh)
{
    osg::ref_ptr<osg::Geode> geode = geodeOf({mesh});
    geode->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    return geode;
}
} // namespace

void setDrawableToAlwaysCull(osg::Drawable& drawable) { drawable.setCullCallback(new AlwaysCull); }

void setMaterialColor(const osg::Vec4& color, osg::Node& node)
{
    osg::StateSet& stateset = *node.getOrCreateStateSet();
    osg::ref_ptr<osg::Material> material =
        dynamic_cast<osg::Material*>(stateset.getAttribute(osg::StateAttribute::MATERIAL));
    if (!material)
    {
        material = new osg::Material;
        material->setDataVariance(osg::Object::DYNAMIC);
        stateset.setAttribute(material);
    }
    material->setDiffuse(osg::Material::FRONT_AND_BACK, color);
}

osg::ref_ptr<osg::Geode> geodeOf(std::initializer_list<osg::ref_ptr<osg::Drawable>> drawables)
{
    osg::ref_ptr<osg::Geode> geode = new osg::Geode;
    for (const osg::ref_ptr<osg::Drawable>& drawable : drawables) geode->addDrawable(drawable);
    return geode;
}

osg::ref_ptr<osg::Geometry> meshOf(GLenum mode, const std::vector<osg::Vec3>& vertices,
                                   const std::vector<osg::Vec3>& normals)
{
    osg::ref_ptr<osg::Geometry> mesh = new osg::Geometry;
    mesh->setVertexArray(new osg::Vec3Array(vertices.begin(), vertices.end()));
    if (!normals.empty())
        mesh->setNormalArray(new osg::Vec3Array(normals.begin(), normals.end()),
                             normals.size() == 1 ? osg::Array::BIND_OVERALL : osg::Array::BIND_PER_VERTEX);
    mesh->addPrimitiveSet(new osg::DrawArrays(mode, 0, static_cast<GLsizei>(vertices.size())));
    return mesh;
}

osg::ref_ptr<osg::Geode> linesOf(GLenum mode, const std::vector<osg::Vec3>& vertices, osg::LineWidth* width)
{
    osg::ref_ptr<osg::Geode> lines = unlit(meshOf(mode, vertices));
    lines->getStateSet()->setAttribute(width ? width : new osg::LineWidth(2));
    return lines;
}

osg::ref_ptr<osg::Geode> squareOf(float side)
{
    const float half = side / 2;
    return unlit(
        meshOf(GL_QUADS, {{-half, 0, half}, {-half, 0, -half}, {half, 0, -half}, {half, 0, half}}, {osg::Y_AXIS}));
}

osg::ref_ptr<osg::Drawable> solid(osg::Shape* shape) { return new osg::ShapeDrawable(shape); }

osg::ref_ptr<osg::Drawable> tube(osg::Cylinder* cylinder)
{
    const osg::ref_ptr<osg::TessellationHints> open = new osg::TessellationHints;
    open->setCreateTop(false);
    open->setCreateBottom(false);
    return new osg::ShapeDrawable(cylinder, open.get());
}

osg::ref_ptr<osg::Drawable> onlyForPicking(osg::ref_ptr<osg::Drawable> drawable)
{
    setDrawableToAlwaysCull(*drawable);
    return drawable;
}

void addDoubleArrow(osg::Group& parent, const osg::Vec3d& start, const osg::Vec3d& end)
{
    const osg::Vec3d along = end - start;
    const double length = along.length();
    const auto pointing = [](auto* shape, const osg::Vec3d& direction) {
        osg::Quat turn;
        turn.makeRotate(osg::Vec3d(0, 0, 1), direction);
        shape->setRotation(turn);
        return solid(shape);
    };
    parent.addChild(linesOf(GL_LINES, {start, end}));
    parent.addChild(
        geodeOf({pointing(new osg::Cone(start, length / 40, length / 10), -along),
                 pointing(new osg::Cone(end, length / 40, length / 10), along),
                 onlyForPicking(pointing(new osg::Cylinder((start + end) / 2, 0.015 * length, length), along))}));
}

osg::Vec3 onCircle(double turns) { return osg::Vec3(std::cos(2 * osg::PI * turns), std::sin(2 * osg::PI * turns), 0); }

osg::Matrix turning(const osg::Vec3d& from, const osg::Vec3d& to) { return osg::Matrix::rotate(from, to); }

void reshape(osg::Node& dragger, const osg::Shape* shape)
{
    if (auto* drawable = dynamic_cast<osg::ShapeDrawable*>(&dragger); drawable && drawable->getShape() == shape)
    {
        // The last frame may still be drawing the old mesh.
        const osg::ref_ptr<osg::ShapeDrawable> old = drawable;
        const osg::ref_ptr<osg::ShapeDrawable> made =
            new osg::ShapeDrawable(old->getShape(), old->getTessellationHints());
        made->setCullCallback(old->getCullCallback());
        for (osg::Group* parent : osg::Node::ParentList(old->getParents())) parent->replaceChild(old, made);
        return;
    }
    osg::Group* group = dragger.asGroup();
    for (unsigned int i = 0; group && i < group->getNumChildren(); ++i) reshape(*group->getChild(i), shape);
}
} // namespace osgManipulator
