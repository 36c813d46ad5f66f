// State's life, its context, and its link to the pipeline.
#include <osg/State>

#include "Stacks.h"
#include "osg/batching/MeshBatcher.h"
#include "osg/legacy/PrimitiveConversion.h"
#include "osg/util/WarnOnce.h"

#include <osg/ApplicationUsage>
#include <osg/ContextData>
#include <osg/ShaderGenerator>
#include <osg/Texture>

namespace osg
{
namespace
{
const ApplicationUsageProxy errorCheckingUsage(ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_GL_ERROR_CHECKING <when>",
                                               "ONCE_PER_ATTRIBUTE (or ON), ONCE_PER_FRAME, or NEVER (or OFF).");

State::CheckForGLErrors errorCheckingFromEnvironment()
{
    const char* setting = getenv("OSG_GL_ERROR_CHECKING");
    const auto is = [setting](const char* word) { return setting && strcasecmp(setting, word) == 0; };
    if (is("ONCE_PER_ATTRIBUTE") || is("ON")) return State::ONCE_PER_ATTRIBUTE;
    return is("NEVER") || is("OFF") ? State::NEVER_CHECK_GL_ERRORS : State::ONCE_PER_FRAME;
}

GLint contextLimit(GLenum name)
{
    GLint value = 1;
    glGetIntegerv(name, &value);
    return value;
}

/// For patches and primitives with adjacency.
bool canDrawMode(const GLExtensions& gl, GLenum mode)
{
    const bool patches = mode == GL_PATCHES;
    if (patches ? gl.areTessellationShadersSupported : gl.isGeometryShader4Supported || !gl.isEsProfile) return true;
    warnOnce(patches ? "Patches are not drawn: the context has no tessellation shaders."
                     : "Primitives with adjacency are not drawn: the context has no geometry shaders.");
    return false;
}
} // namespace

State::State()
    : _checkGLErrors(errorCheckingFromEnvironment()), _identity(new RefMatrix), _initialViewMatrix(_identity),
      _projection(_identity), _modelView(_identity), _modelViewCache(new RefMatrix),
      _modelViewMatrixUniform(new Uniform(Uniform::FLOAT_MAT4, "osg_ModelViewMatrix")),
      _projectionMatrixUniform(new Uniform(Uniform::FLOAT_MAT4, "osg_ProjectionMatrix")),
      _modelViewProjectionMatrixUniform(new Uniform(Uniform::FLOAT_MAT4, "osg_ModelViewProjectionMatrix")),
      _normalMatrixUniform(new Uniform(Uniform::FLOAT_MAT3, "osg_NormalMatrix")), _shaderComposer(new ShaderGenerator),
      _graphicsCostEstimator(new GraphicsCostEstimator), _pipeline(new pipeline::Pipeline(*this)),
      _fixedFunctionState(&_pipeline->fixedFunctionState()), _meshBatcher(new batching::MeshBatcher(*this)),
      _stacks(new Stacks(*this))
{
    resetVertexAttributeAlias();
    _globalVertexArrayState = new VertexArrayState(this);
    setCurrentToGlobalVertexArrayState();
    _arrayDispatchers.setState(this);
}

State::~State()
{
    _globalVertexArrayState = nullptr;
    delete _stacks;
    delete _meshBatcher;
    delete _pipeline;
}

void State::setMaxTexturePoolSize(unsigned int bytes)
{
    _maxTexturePoolSize = bytes;
    osg::get<TextureObjectManager>(_contextID)->setMaxTexturePoolSize(bytes);
}

void State::setMaxBufferObjectPoolSize(unsigned int bytes)
{
    _maxBufferObjectPoolSize = bytes;
    osg::get<GLBufferObjectManager>(_contextID)->setMaxGLBufferObjectPoolSize(bytes);
}

void State::initializeExtensionProcs()
{
    if (_extensionProcsInitialized) return;
    _glExtensions = GLExtensions::Get(_contextID, true);
    _extensionProcsInitialized = true;
    const GLExtensions& gl = *_glExtensions;
    _pipeline->setContext(gl);
    if (gl.glVersion == 0) return;

    _isVertexBufferObjectSupported = gl.isVBOSupported;
    _isVertexArrayObjectSupported = gl.isVAOSupported;
    const DisplaySettings::VertexBufferHint hint = getActiveDisplaySettings()->getVertexBufferHint();
    _forceVertexArrayObject = gl.isCoreProfile || (gl.isVAOSupported && hint == DisplaySettings::VERTEX_ARRAY_OBJECT);
    _forceVertexBufferObject = _forceVertexArrayObject || hint == DisplaySettings::VERTEX_BUFFER_OBJECT;

    const DisplaySettings& settings = *getActiveDisplaySettings();
    if (!_maxTexturePoolSize && settings.getMaxTexturePoolSize())
        setMaxTexturePoolSize(settings.getMaxTexturePoolSize());
    if (!_maxBufferObjectPoolSize && settings.getMaxBufferObjectPoolSize())
        setMaxBufferObjectPoolSize(settings.getMaxBufferObjectPoolSize());

    const bool shaders = gl.isGlslSupported;
    _glMaxTextureUnits = contextLimit(shaders ? GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS : GL_MAX_TEXTURE_UNITS);
    _glMaxTextureCoords = gl.isCompatibilityProfile
                              ? contextLimit(shaders ? GL_MAX_TEXTURE_COORDS : GL_MAX_TEXTURE_UNITS)
                              : GLint(pipeline::maxTextureUnits);
}

void State::releaseGLObjects()
{
    reset();
    _stacks->forEachAttribute([this](AttributeStack& stack) {
        if (stack.global_default_attribute) stack.global_default_attribute->releaseGLObjects(this);
        stack.global_default_attribute = nullptr;
    });
    _pipeline->dropPrograms();
    _shaderComposer->releaseGLObjects(this);
    _meshBatcher->release();
    _globalVertexArrayState->release();
    get<geometry::VertexArrayPool>()->flush(*this);
    _extensionMap.clear();
}

void State::reset()
{
    _stacks->clear();
    _pipeline->forgetContextState();
    setLastAppliedProgramObject(nullptr);
    _projection = _modelView = _identity;
    _drawBuffer = _readBuffer = GL_INVALID_ENUM;
    _currentPBO = _currentDIBO = nullptr;
    _activeUnitKnown = false;
    dirtyAllVertexArrays();
}

void State::frameCompleted()
{
    if (_timestampBits == 0 || !_glExtensions || !_glExtensions->isARBTimerQuerySupported) return;
    GLint64 timestamp = 0;
    _glExtensions->glGetInteger64v(GL_TIMESTAMP, &timestamp);
    setGpuTimestamp(Timer::instance()->tick(), timestamp);
}

void State::setGpuTimestamp(Timer_t tick, GLuint64 timestamp)
{
    _gpuTick = tick;
    _gpuTimestamp = timestamp;
}

void State::setDynamicObjectCount(unsigned int count, bool callCallbackOnZero)
{
    const bool reachesZero = count == 0 && _dynamicObjectCount != 0;
    _dynamicObjectCount = count;
    if (reachesZero && callCallbackOnZero && _completeDynamicObjectRenderingCallback)
        _completeDynamicObjectRenderingCallback->completed(this);
}

bool State::prepareDraw(GLenum mode)
{
    initializeExtensionProcs();
    const legacy::PrimitiveClass kind = legacy::classOf(mode);
    if (kind == legacy::PrimitiveClass::Other && !canDrawMode(*_glExtensions, mode)) return false;
    return _pipeline->prepareDraw({pipeline::Code(std::min(int(kind), int(legacy::PrimitiveClass::Triangles)) + 1)});
}

bool State::isNativePipelineActive() const { return !_lastAppliedProgramObject && _pipeline->isNative(); }

bool State::getUseConventionalArrays() const { return _pipeline->usesConventionalArrays(); }

void State::prepareForApplicationCode()
{
    initializeExtensionProcs();
    _pipeline->enterApplicationCode();
}

void State::finishApplicationCode() { _pipeline->leaveApplicationCode(); }

bool State::packGeometry(const Geometry& geometry) { return _meshBatcher->isEnabled() && _meshBatcher->find(geometry); }

void State::setShaderCompositionEnabled(bool enabled)
{
    _shaderCompositionEnabled = enabled;
    _stacks->componentsChanged = true;
}

void State::setShaderComposer(ShaderComposer* composer)
{
    _pipeline->dropPrograms();
    _shaderComposer = composer ? composer : new ShaderGenerator;
}

void State::setLastAppliedProgramObject(const Program::PerContextProgram* program)
{
    _heldProgramObject = _lastAppliedProgramObject = program;
    _pipeline->forgetBoundProgram();
}

GLint State::getUniformLocation(unsigned int nameID) const
{
    return _lastAppliedProgramObject ? _lastAppliedProgramObject->getUniformLocation(nameID) : -1;
}

GLint State::getAttribLocation(const std::string& name) const
{
    return _lastAppliedProgramObject ? _lastAppliedProgramObject->getAttribLocation(name) : -1;
}

bool State::activateUnit(unsigned int unit)
{
    const GLExtensions& gl = *get<GLExtensions>();
    if (unit >= unsigned(std::max(_glMaxTextureUnits, _glMaxTextureCoords))) return false;
    if (gl.glActiveTexture) gl.glActiveTexture(GL_TEXTURE0 + unit);
    _currentActiveTextureUnit = unit;
    _activeUnitKnown = true;
    return true;
}

bool State::setClientActiveTextureUnit(unsigned int unit)
{
    const GLExtensions& gl = *get<GLExtensions>();
    if (unit >= unsigned(_glMaxTextureCoords)) return false;
    if (gl.isCompatibilityProfile && gl.glClientActiveTexture) gl.glClientActiveTexture(GL_TEXTURE0 + unit);
    _currentClientActiveTextureUnit = unit;
    return true;
}

void State::glDrawBuffer(GLenum buffer)
{
    const GLExtensions& gl = *get<GLExtensions>();
    _drawBuffer = buffer;
    if (!gl.isEsProfile) return ::glDrawBuffer(buffer);
    // ES calls a window's one buffer GL_BACK, and takes attachment i only in place i.
    const unsigned attachment = buffer - GL_COLOR_ATTACHMENT0;
    std::vector<GLenum> buffers(attachment < 16 ? attachment : 0, GL_NONE);
    buffers.push_back(attachment < 16 || buffer == GL_NONE ? buffer : GL_BACK);
    gl.glDrawBuffers(buffers.size(), buffers.data());
}

void State::glReadBuffer(GLenum buffer)
{
    _readBuffer = buffer;
    const bool ofWindow = buffer != GL_NONE && buffer < GL_COLOR_ATTACHMENT0;
    ::glReadBuffer(ofWindow && get<GLExtensions>()->isEsProfile ? GL_BACK : buffer);
}
} // namespace osg
