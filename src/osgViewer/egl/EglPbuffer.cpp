#include "osg/util/WarnOnce.h"
#include "osgViewer/windows/BackEnds.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <vector>

namespace osgViewer
{
namespace
{

/// The first device that starts: a GPU where there is one, else a software rasteriser.
EGLDisplay openFirstDevice()
{
    const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLint count = 0;
    if (!queryDevices || !queryDevices(0, nullptr, &count) || count == 0) return EGL_NO_DISPLAY;
    std::vector<EGLDeviceEXT> devices(count);
    queryDevices(count, devices.data(), &count);
    for (EGLDeviceEXT device : devices)
    {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (eglInitialize(display, nullptr, nullptr)) return display;
    }
    return EGL_NO_DISPLAY;
}

/// Never terminated: EGL gives the application the same handle for the device, and keeps no count.
EGLDisplay deviceDisplay()
{
    static EGLDisplay display = openFirstDevice();
    return display;
}

void releaseEglThread() { eglMakeCurrent(deviceDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

EGLint attributeOf(EGLConfig config, EGLint attribute)
{
    EGLint value = 0;
    eglGetConfigAttrib(deviceDisplay(), config, attribute, &value);
    return value;
}

EGLConfig chooseConfig(const osg::GraphicsContext::Traits& traits, bool es, unsigned int samples)
{
    // clang-format off
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
        EGL_RENDERABLE_TYPE, es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
        EGL_RED_SIZE, EGLint(traits.red),
        EGL_GREEN_SIZE, EGLint(traits.green),
        EGL_BLUE_SIZE, EGLint(traits.blue),
        EGL_ALPHA_SIZE, EGLint(traits.alpha),
        EGL_DEPTH_SIZE, EGLint(traits.depth),
        EGL_STENCIL_SIZE, EGLint(traits.stencil),
        EGL_SAMPLES, EGLint(samples),
        EGL_NONE};
    // clang-format on
    EGLint count = 0;
    if (!eglChooseConfig(deviceDisplay(), wanted, nullptr, 0, &count)) return nullptr;
    // Like a window, a pbuffer makes do with fewer samples.
    if (count == 0) return samples > 0 ? chooseConfig(traits, es, samples / 2) : nullptr;
    std::vector<EGLConfig> configs(count);
    eglChooseConfig(deviceDisplay(), wanted, configs.data(), count, &count);

    // EGL lists the deepest colours first, and the closest are wanted.
    return std::ranges::min(configs, {}, [](EGLConfig config) { return attributeOf(config, EGL_RED_SIZE); });
}

std::vector<EGLint> contextAttributes(const ContextRequest& request)
{
    std::vector<EGLint> attributes;
    const auto add = [&attributes](EGLint name, EGLint value) { attributes.insert(attributes.end(), {name, value}); };
    add(EGL_CONTEXT_MAJOR_VERSION, request.major);
    add(EGL_CONTEXT_MINOR_VERSION, request.minor);
    if (!request.es)
        add(EGL_CONTEXT_OPENGL_PROFILE_MASK,
            request.core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    if (request.debug) add(EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE);
    if (request.forwardCompatible) add(EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, EGL_TRUE);
    attributes.push_back(EGL_NONE);
    return attributes;
}

class EglPbuffer : public osg::GraphicsContext
{
public:
    explicit EglPbuffer(Traits& traits) : _request(traits) { _traits = &traits; }

    const char* libraryName() const override { return "osgViewer"; }
    const char* className() const override { return "EglPbuffer"; }

    /// Returns the cause if it fails, and otherwise nothing.
    std::string open()
    {
        if (!deviceDisplay()) return "EGL finds no device; is a driver such as libegl-mesa0 installed?";
        const auto* shared = dynamic_cast<const EglPbuffer*>(_traits->sharedContext.get());
        if (_traits->sharedContext.valid() && !shared)
            return "it cannot share objects with a context of another toolkit";

        EGLConfig config = chooseConfig(*_traits, _request.es, _traits->samples);
        if (!config) return "the driver has no such combination of colour, depth and stencil bits";

        bindApi();
        _context = eglCreateContext(deviceDisplay(), config, shared ? shared->_context : EGL_NO_CONTEXT,
                                    contextAttributes(_request).data());
        if (!_context) return "the driver does not offer that version and profile";

        const EGLint size[] = {EGL_WIDTH, _traits->width, EGL_HEIGHT, _traits->height, EGL_NONE};
        const bool fits = _traits->width > 0 && _traits->width <= attributeOf(config, EGL_MAX_PBUFFER_WIDTH) &&
                          _traits->height > 0 && _traits->height <= attributeOf(config, EGL_MAX_PBUFFER_HEIGHT);
        if (fits) _surface = eglCreatePbufferSurface(deviceDisplay(), config, size);
        if (!_surface)
            return "the driver cannot draw " + std::to_string(_traits->width) + " by " +
                   std::to_string(_traits->height) + " pixels";

        giveStateTo(*this);
        return {};
    }

    bool valid() const override { return _surface != EGL_NO_SURFACE; }
    bool realizeImplementation() override { return _realized = valid(); }
    bool isRealizedImplementation() const override { return _realized; }

    void closeImplementation() override
    {
        releaseContextImplementation();
        if (_surface) eglDestroySurface(deviceDisplay(), _surface);
        if (_context) eglDestroyContext(deviceDisplay(), _context);
        _surface = EGL_NO_SURFACE;
        _context = EGL_NO_CONTEXT;
        _realized = false;
    }

    bool makeCurrentImplementation() override { return makeContextCurrentImplementation(this); }

    bool makeContextCurrentImplementation(GraphicsContext* readContext) override
    {
        const auto* source = dynamic_cast<const EglPbuffer*>(readContext);
        if (!valid() || !source) return false;
        claimThread(releaseEglThread);
        bindApi();
        return eglMakeCurrent(deviceDisplay(), _surface, source->_surface, _context);
    }

    bool releaseContextImplementation() override
    {
        if (_context && eglGetCurrentContext() == _context) releaseEglThread();
        return true;
    }

    void bindPBufferToTextureImplementation(GLenum) override
    {
        osg::warnOnce("An EGL pbuffer cannot be bound as a texture; use a framebuffer object");
    }

    // A pbuffer has a single buffer, so finishing a frame only means sending it off.
    void swapBuffersImplementation() override { glFlush(); }

protected:
    ~EglPbuffer() override { close(true); }

private:
    void bindApi() const { eglBindAPI(_request.es ? EGL_OPENGL_ES_API : EGL_OPENGL_API); }

    ContextRequest _request;
    EGLContext _context = EGL_NO_CONTEXT;
    EGLSurface _surface = EGL_NO_SURFACE;
    bool _realized = false;
};

} // namespace

osg::ref_ptr<osg::GraphicsContext> createEglPbuffer(osg::GraphicsContext::Traits& traits, std::string& cause)
{
    const osg::ref_ptr<EglPbuffer> pbuffer = new EglPbuffer(traits);
    cause = pbuffer->open();
    return cause.empty() ? pbuffer.get() : nullptr;
}

} // namespace osgViewer
