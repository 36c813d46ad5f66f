#include "Hud.h"

#include <osgViewer/Renderer>

namespace osgViewer::hud
{
namespace
{

class Refresher : public osg::DrawableCullCallback
{
public:
    explicit Refresher(std::function<void()> refresh) : _refresh(std::move(refresh)) {}

    using osg::DrawableCullCallback::cull;
    bool cull(osg::NodeVisitor*, osg::Drawable*, osg::RenderInfo*) const override
    {
        _refresh();
        return false;
    }

private:
    std::function<void()> _refresh;
};

} // namespace

osg::ref_ptr<osg::Camera> makeCamera(int order)
{
    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setRenderer(new Renderer(camera.get()));
    camera->setRenderOrder(osg::Camera::POST_RENDER, order);
    camera->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    camera->setProjectionResizePolicy(osg::Camera::FIXED);
    camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::Camera::NO_CULLING);
    camera->setClearMask(0);
    camera->setAllowEventFocus(false);

    // The Renderer has put a scene's defaults here.
    osg::StateSet& state = *camera->getOrCreateStateSet();
    state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    state.setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    state.setMode(GL_BLEND, osg::StateAttribute::ON);
    state.setRenderBinDetails(0, "TraversalOrderBin", osg::StateSet::OVERRIDE_RENDERBIN_DETAILS);
    return camera;
}

bool attach(osg::Camera& camera, ViewerBase& viewer)
{
    if (camera.getGraphicsContext() && camera.getGraphicsContext()->getState()) return true;
    ViewerBase::Windows windows;
    viewer.getWindows(windows);
    ViewerBase::Contexts contexts(windows.begin(), windows.end());
    if (contexts.empty()) viewer.getContexts(contexts);
    camera.setGraphicsContext(contexts.empty() ? nullptr : contexts.front());
    return !contexts.empty();
}

void detach(osg::Camera& camera)
{
    camera.setGraphicsContext(nullptr);
    camera.removeChildren(0, camera.getNumChildren());
}

osg::Vec2 windowSizeOf(const osg::Camera& camera)
{
    const osg::GraphicsContext* context = camera.getGraphicsContext();
    const osg::GraphicsContext::Traits* traits = context ? context->getTraits() : nullptr;
    return traits ? osg::Vec2(traits->width, traits->height) : osg::Vec2();
}

void fitPage(osg::Camera& camera, const osg::Vec2& window, const osg::Vec2& page, const osg::Vec2& anchor)
{
    if (window.x() <= 0 || window.y() <= 0) return;
    const osg::Vec2 shown = window * std::max(page.x() / window.x(), page.y() / window.y());
    const osg::Vec2 low = osg::componentMultiply(page - shown, anchor), high = low + shown;
    camera.setViewport(0, 0, int(window.x()), int(window.y()));
    camera.setProjectionMatrixAsOrtho2D(low.x(), high.x(), low.y(), high.y());
}

Lettering::Lettering(const std::string& fontFile, float size)
    : _font(osgText::findFontFile(fontFile).empty() ? nullptr : osgText::readRefFontFile(fontFile)), _size(size)
{}

osg::ref_ptr<osgText::Text> Lettering::write(const std::string& words, const osg::Vec3& position,
                                             const osg::Vec4& color) const
{
    osg::ref_ptr<osgText::Text> text = new osgText::Text;
    text->setFont(_font);
    text->setCharacterSize(_size);
    text->setPosition(position);
    text->setColor(color);
    text->setText(words, osgText::String::ENCODING_UTF8);
    return text;
}

float Lettering::widthOf(const std::string& words) const
{
    return std::max(0.0f, write(words, {}, white)->getBoundingBox().xMax());
}

osg::ref_ptr<osg::Geometry> makeShape(GLenum mode, std::span<const osg::Vec3> vertices, const osg::Vec4& color)
{
    osg::ref_ptr<osg::Geometry> shape = new osg::Geometry;
    shape->setUseDisplayList(false);
    shape->setVertexArray(new osg::Vec3Array(vertices.begin(), vertices.end()));
    shape->setColorArray(new osg::Vec4Array(1, &color), osg::Array::BIND_OVERALL);
    shape->addPrimitiveSet(new osg::DrawArrays(mode, 0, GLsizei(vertices.size())));
    return shape;
}

osg::ref_ptr<osg::Geometry> makePanel(const osg::Vec3& corner, float width, float height, const osg::Vec4& color)
{
    const osg::Vec3 across(width, 0, 0), down(0, -height, 0);
    const osg::Vec3 corners[] = {corner, corner + down, corner + across, corner + across + down};
    return makeShape(GL_TRIANGLE_STRIP, corners, color);
}

void keepFresh(osg::Drawable& drawable, std::function<void()> refresh)
{
    drawable.setDataVariance(osg::Object::DYNAMIC);
    drawable.setCullCallback(new Refresher(std::move(refresh)));
}

} // namespace osgViewer::hud
