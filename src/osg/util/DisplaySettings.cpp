#include <osg/DisplaySettings>

#include <osg/os_utils>

#include <algorithm>
#include <mutex>

extern "C"
{
    // NVIDIA's driver looks for this symbol to choose the discrete GPU of a laptop.
    OSG_SYMBOL_EXPORT int NvOptimusEnablement = 1;
}

namespace osg
{

namespace
{

/// `side` is 1 for the left eye and -1 for the right.
Matrixd eyeProjection(const DisplaySettings& settings, const Matrixd& projection, double side)
{
    const bool adjust = settings.getSplitStereoAutoAdjustAspectRatio();
    const double scaleX = adjust && settings.getStereoMode() == DisplaySettings::HORIZONTAL_SPLIT ? 2.0 : 1.0;
    const double scaleY = adjust && settings.getStereoMode() == DisplaySettings::VERTICAL_SPLIT ? 2.0 : 1.0;

    // Both eyes look through one screen, so each frustum leans inwards. A headset has a screen for each eye.
    Matrixd shear;
    if (settings.getDisplayType() != DisplaySettings::HEAD_MOUNTED_DISPLAY)
        shear(2, 0) = side * 0.5 * settings.getEyeSeparation() / settings.getScreenDistance();
    return shear * Matrixd::scale(scaleX, scaleY, 1.0) * projection;
}

} // namespace

ref_ptr<DisplaySettings>& DisplaySettings::instance()
{
    // Never deleted: objects that are made during exit size their buffers by it.
    static auto* shared = new ref_ptr<DisplaySettings>(new DisplaySettings);
    return *shared;
}

DisplaySettings::DisplaySettings()
{
    setDefaults();
    readEnvironmentalVariables();
}

DisplaySettings::DisplaySettings(ArgumentParser& arguments) : DisplaySettings() { readCommandLine(arguments); }
DisplaySettings::DisplaySettings(const DisplaySettings& other) : Referenced(other) { setDisplaySettings(other); }
DisplaySettings::~DisplaySettings() = default;

DisplaySettings& DisplaySettings::operator=(const DisplaySettings& other)
{
    if (this != &other) setDisplaySettings(other);
    return *this;
}

void DisplaySettings::setDisplaySettings(const DisplaySettings& other)
{
#define COPY_SETTING(Type, member, initial) member = other.member;
    OSG_DISPLAY_SETTINGS(COPY_SETTING)
#undef COPY_SETTING

    std::unique_lock theirs(other._valueMapMutex);
    ValueMap values = other._valueMap;
    theirs.unlock();
    const std::lock_guard lock(_valueMapMutex);
    _valueMap.swap(values);
}

void DisplaySettings::setDefaults()
{
#define RESET_SETTING(Type, member, initial) member = initial;
    OSG_DISPLAY_SETTINGS(RESET_SETTING)
#undef RESET_SETTING
    setShaderHint(_shaderHint);
}

void DisplaySettings::merge(const DisplaySettings& other)
{
    using Self = DisplaySettings;
    for (bool Self::*flag :
         {&Self::_stereo, &Self::_doubleBuffer, &Self::_RGB, &Self::_depthBuffer, &Self::_compileContextsHint,
          &Self::_serializeDrawDispatch, &Self::_useSceneViewForStereoHint, &Self::_keystoneHint})
        this->*flag |= other.*flag;

    for (unsigned int Self::*least :
         {&Self::_minimumNumberAlphaBits, &Self::_minimumNumberStencilBits, &Self::_minimumNumberAccumRedBits,
          &Self::_minimumNumberAccumGreenBits, &Self::_minimumNumberAccumBlueBits, &Self::_minimumNumberAccumAlphaBits,
          &Self::_numMultiSamples, &Self::_numDatabaseThreadsHint, &Self::_numHttpDatabaseThreadsHint,
          &Self::_maxTexturePoolSize, &Self::_maxBufferObjectPoolSize})
        this->*least = std::max(this->*least, other.*least);

    _implicitBufferAttachmentRenderMask |= other._implicitBufferAttachmentRenderMask;
    _implicitBufferAttachmentResolveMask |= other._implicitBufferAttachmentResolveMask;
    _swapMethod = std::max(_swapMethod, other._swapMethod);
    _OSXMenubarBehavior = std::max(_OSXMenubarBehavior, other._OSXMenubarBehavior);
    if (_application.empty()) _application = other._application;

    const auto addMissing = [](auto& list, const auto& more) {
        for (const auto& item : more)
            if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
    };
    addMissing(_keystoneFileNames, other._keystoneFileNames);
    addMissing(_keystones, other._keystones);
}

void DisplaySettings::setMinimumNumAccumBits(unsigned int red, unsigned int green, unsigned int blue,
                                             unsigned int alpha)
{
    _minimumNumberAccumRedBits = red;
    _minimumNumberAccumGreenBits = green;
    _minimumNumberAccumBlueBits = blue;
    _minimumNumberAccumAlphaBits = alpha;
}

bool DisplaySettings::getAccumBuffer() const
{
    return getMinimumNumAccumRedBits() || getMinimumNumAccumGreenBits() || getMinimumNumAccumBlueBits() ||
           getMinimumNumAccumAlphaBits();
}

void DisplaySettings::setImplicitBufferAttachmentMask(ImplicitBufferAttachmentMask renderMask,
                                                      ImplicitBufferAttachmentMask resolveMask)
{
    setImplicitBufferAttachmentRenderMask(renderMask);
    setImplicitBufferAttachmentResolveMask(resolveMask);
}

void DisplaySettings::setNvOptimusEnablement(int value) { NvOptimusEnablement = value; }
int DisplaySettings::getNvOptimusEnablement() const { return NvOptimusEnablement; }

void DisplaySettings::setShaderHint(ShaderHint hint, bool setShaderValues)
{
    _shaderHint = hint;
    if (!setShaderValues) return;

    const bool es = hint == SHADER_GLES2 || hint == SHADER_GLES3;
    const bool modern = hint == SHADER_GL3 || hint == SHADER_GLES3;
    const char* version = es ? "#version 300 es" : "#version 330";
    setValue("OSG_GLSL_VERSION", modern ? version : "");
    setValue("OSG_PRECISION_FLOAT", es ? "precision highp float;" : "");
    setValue("OSG_VARYING_IN", modern ? "in" : "varying");
    setValue("OSG_VARYING_OUT", modern ? "out" : "varying");
}

void DisplaySettings::setValue(const std::string& name, const std::string& value)
{
    const std::lock_guard lock(_valueMapMutex);
    _valueMap[name] = value;
}

bool DisplaySettings::getValue(const std::string& name, std::string& value, bool use_getenv_fallback) const
{
    const std::lock_guard lock(_valueMapMutex);
    if (!_valueMap.contains(name)) return use_getenv_fallback && getEnvVar(name.c_str(), value);
    value = _valueMap[name];
    return true;
}

Matrixd DisplaySettings::computeLeftEyeProjectionImplementation(const Matrixd& projection) const
{
    return eyeProjection(*this, projection, 1.0);
}

Matrixd DisplaySettings::computeRightEyeProjectionImplementation(const Matrixd& projection) const
{
    return eyeProjection(*this, projection, -1.0);
}

Matrixd DisplaySettings::computeLeftEyeViewImplementation(const Matrixd& view, double eyeSeperationScale) const
{
    return view * Matrixd::translate(0.5 * _eyeSeparation * eyeSeperationScale, 0.0, 0.0);
}

Matrixd DisplaySettings::computeRightEyeViewImplementation(const Matrixd& view, double eyeSeperationScale) const
{
    return view * Matrixd::translate(-0.5 * _eyeSeparation * eyeSeperationScale, 0.0, 0.0);
}

} // namespace osg
