#include "support/Canvas.h"

#include "support/Pbuffer.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace test
{
namespace
{

/// Tests watch shaders being compiled, and leave nothing in the user's cache folder.
[[maybe_unused]] const int withoutProgramCache = setenv("OSG_PROGRAM_CACHE", "off", 1);

testing::AssertionResult comparePixel(const Canvas& canvas, int x, int y, const float* expected, int components,
                                      int tolerance)
{
    const osg::Vec4ub actual = canvas.pixel(x, y);
    testing::Message found, wanted;
    bool close = true;
    for (int i = 0; i < components; ++i)
    {
        const long level = std::lround(std::clamp(expected[i], 0.0f, 1.0f) * 255.0f);
        close = close && std::abs(actual[i] - level) <= tolerance;
        found << ' ' << int(actual[i]);
        wanted << ' ' << level;
    }
    if (close) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "pixel (" << x << ", " << y << ") is" << found << ", not" << wanted;
}

} // namespace

Canvas::Canvas(Profile profile, int size)
    : _size(size), _context(osg::GraphicsContext::createGraphicsContext(pbufferTraits(profile, size).get())),
      _viewer(new osgViewer::Viewer)
{
    if (!_context) throw std::runtime_error(std::string("no off-screen context for ") + nameOf(profile));

    camera().setGraphicsContext(_context.get());
    camera().setViewport(0, 0, size, size);
    camera().setClearColor(osg::Vec4(background, 1.0f));
    camera().setClearMask(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    camera().setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera().setProjectionMatrixAsOrtho(-4, 4, -4, 4, 1, 100);
    camera().setViewMatrixAsLookAt(osg::Vec3d(0, 0, 10), osg::Vec3d(), osg::Vec3d(0, 1, 0));

    _viewer->setThreadingModel(osgViewer::ViewerBase::SingleThreaded);
    _viewer->setReleaseContextAtEndOfFrameHint(false);
    _viewer->realize();
    _context->makeCurrent();
    // State would otherwise take the errors out of OpenGL's queue before draw() looks.
    state().setCheckForGLErrors(osg::State::NEVER_CHECK_GL_ERRORS);
}

Canvas::~Canvas() = default;

void Canvas::draw(osg::Node* scene)
{
    if (scene != _viewer->getSceneData()) _viewer->setSceneData(scene);
    _viewer->frame();

    _context->makeCurrent();
    _pixels.resize(std::size_t(_size) * _size);
    glReadPixels(0, 0, _size, _size, GL_RGBA, GL_UNSIGNED_BYTE, _pixels.data());
    if (const GLenum error = glGetError()) ADD_FAILURE() << "OpenGL error 0x" << std::hex << error;
}

testing::AssertionResult pixelIs(const Canvas& canvas, int x, int y, const osg::Vec3& expected, int tolerance)
{
    return comparePixel(canvas, x, y, expected.ptr(), 3, tolerance);
}

testing::AssertionResult pixelIs(const Canvas& canvas, int x, int y, const osg::Vec4& expected, int tolerance)
{
    return comparePixel(canvas, x, y, expected.ptr(), 4, tolerance);
}

} // namespace test
