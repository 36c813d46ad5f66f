#include <osg/CullSettings>

#include "osg/util/WarnOnce.h"

#include <osg/ApplicationUsage>
#include <osg/ArgumentParser>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <ostream>
#include <string_view>

namespace osg
{
namespace
{

// In the order of ComputeNearFarMode.
constexpr std::string_view nearFarModeNames[] = {"DO_NOT_COMPUTE_NEAR_FAR", "COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES",
                                                 "COMPUTE_NEAR_FAR_USING_PRIMITIVES", "COMPUTE_NEAR_USING_PRIMITIVES"};

const ApplicationUsageProxy nearFarModeUsage(
    ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_COMPUTE_NEAR_FAR_MODE <mode>",
    "DO_NOT_COMPUTE_NEAR_FAR | COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES | COMPUTE_NEAR_FAR_USING_PRIMITIVES");
const ApplicationUsageProxy nearFarRatioUsage(ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_NEAR_FAR_RATIO <float>",
                                              "The least near distance as a fraction of the far one, from 0 to 1.");

void parseNearFarMode(const std::string& source, const std::string& text, CullSettings::ComputeNearFarMode& mode)
{
    const auto* name = std::ranges::find(nearFarModeNames, text);
    if (name == std::end(nearFarModeNames))
        warnOnce(source + " is ignored: \"" + text + "\" is not a way to compute near and far.");
    else
        mode = CullSettings::ComputeNearFarMode(name - nearFarModeNames);
}

void parseNearFarRatio(const std::string& source, const std::string& text, double& ratio)
{
    double value = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value).ptr == end && value > 0 && value < 1)
        ratio = value;
    else
        warnOnce(source + " is ignored: \"" + text + "\" is not a number between 0 and 1.");
}

} // namespace

CullSettings::CullSettings()
{
    CullSettings::setDefaults();
    readEnvironmentalVariables();
}

CullSettings::CullSettings(ArgumentParser& arguments) : CullSettings() { readCommandLine(arguments); }

CullSettings::CullSettings(const CullSettings&) = default;
CullSettings& CullSettings::operator=(const CullSettings&) = default;
CullSettings::~CullSettings() = default;

void CullSettings::setDefaults()
{
    _inheritanceMask = ALL_VARIABLES;
    _inheritanceMaskActionOnAttributeSetting = DISABLE_ASSOCIATED_INHERITANCE_MASK_BIT;

    _cullMask = _cullMaskLeft = _cullMaskRight = ~0u;
    _cullingMode = DEFAULT_CULLING;
    _smallFeatureCullingPixelSize = 2;
    _LODScale = 1;

    _nearFarRatio = 0.0005;
    _computeNearFar = COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES;

    _numFramesToKeepImpostorSprites = 10;
    _impostorPixelErrorThreshold = 4;
    _depthSortImpostorSprites = false;
    _impostorActive = true;
}

void CullSettings::inheritCullSettings(const CullSettings& settings)
{
    inheritCullSettings(settings, _inheritanceMask);
}

void CullSettings::inheritCullSettings(const CullSettings& settings, unsigned int inheritanceMask)
{
    const auto inherit = [&](VariablesMask bit, auto member) {
        if (inheritanceMask & bit) this->*member = settings.*member;
    };
    inherit(COMPUTE_NEAR_FAR_MODE, &CullSettings::_computeNearFar);
    inherit(CULLING_MODE, &CullSettings::_cullingMode);
    inherit(LOD_SCALE, &CullSettings::_LODScale);
    inherit(SMALL_FEATURE_CULLING_PIXEL_SIZE, &CullSettings::_smallFeatureCullingPixelSize);
    inherit(CLAMP_PROJECTION_MATRIX_CALLBACK, &CullSettings::_clampProjectionMatrixCallback);
    inherit(NEAR_FAR_RATIO, &CullSettings::_nearFarRatio);
    inherit(IMPOSTOR_ACTIVE, &CullSettings::_impostorActive);
    inherit(DEPTH_SORT_IMPOSTOR_SPRITES, &CullSettings::_depthSortImpostorSprites);
    inherit(IMPOSTOR_PIXEL_ERROR_THRESHOLD, &CullSettings::_impostorPixelErrorThreshold);
    inherit(NUM_FRAMES_TO_KEEP_IMPOSTORS_SPRITES, &CullSettings::_numFramesToKeepImpostorSprites);
    inherit(CULL_MASK, &CullSettings::_cullMask);
    inherit(CULL_MASK_LEFT, &CullSettings::_cullMaskLeft);
    inherit(CULL_MASK_RIGHT, &CullSettings::_cullMaskRight);
}

void CullSettings::readEnvironmentalVariables()
{
    if (const char* text = std::getenv("OSG_COMPUTE_NEAR_FAR_MODE"))
        parseNearFarMode("OSG_COMPUTE_NEAR_FAR_MODE", text, _computeNearFar);
    if (const char* text = std::getenv("OSG_NEAR_FAR_RATIO"))
        parseNearFarRatio("OSG_NEAR_FAR_RATIO", text, _nearFarRatio);
}

void CullSettings::readCommandLine(ArgumentParser& arguments)
{
    if (ApplicationUsage* usage = arguments.getApplicationUsage())
    {
        usage->addCommandLineOption("--COMPUTE_NEAR_FAR_MODE <mode>", "As OSG_COMPUTE_NEAR_FAR_MODE.");
        usage->addCommandLineOption("--NEAR_FAR_RATIO <float>", "As OSG_NEAR_FAR_RATIO.");
    }
    const std::pair<const char*, CullingMode> switches[] = {{"--VIEW_FRUSTUM", VIEW_FRUSTUM_CULLING},
                                                            {"--VIEW_FRUSTUM_SIDES", VIEW_FRUSTUM_SIDES_CULLING},
                                                            {"--NO_CULLING", NO_CULLING}};
    for (const auto& [option, mode] : switches)
        while (arguments.read(option)) setCullingMode(mode);

    std::string text;
    while (arguments.read("--COMPUTE_NEAR_FAR_MODE", text))
        parseNearFarMode("--COMPUTE_NEAR_FAR_MODE", text, _computeNearFar);
    while (arguments.read("--NEAR_FAR_RATIO", text)) parseNearFarRatio("--NEAR_FAR_RATIO", text, _nearFarRatio);
}

void CullSettings::applyMaskAction(unsigned int maskBit)
{
    if (_inheritanceMaskActionOnAttributeSetting != DO_NOT_MODIFY_INHERITANCE_MASK) _inheritanceMask &= ~maskBit;
}

void CullSettings::setClampProjectionMatrixCallback(ClampProjectionMatrixCallback* callback)
{
    _clampProjectionMatrixCallback = callback;
    applyMaskAction(CLAMP_PROJECTION_MATRIX_CALLBACK);
}

void CullSettings::write(std::ostream& out)
{
    const auto line = [&](const char* name, auto value) { out << "    " << name << " = " << value << '\n'; };
    out << "CullSettings: " << this << " {\n";
    line("_inheritanceMask", _inheritanceMask);
    line("_inheritanceMaskActionOnAttributeSetting", _inheritanceMaskActionOnAttributeSetting);
    line("_computeNearFar", _computeNearFar);
    line("_cullingMode", _cullingMode);
    line("_LODScale", _LODScale);
    line("_smallFeatureCullingPixelSize", _smallFeatureCullingPixelSize);
    line("_clampProjectionMatrixCallback", _clampProjectionMatrixCallback.get());
    line("_nearFarRatio", _nearFarRatio);
    line("_impostorActive", _impostorActive);
    line("_depthSortImpostorSprites", _depthSortImpostorSprites);
    line("_impostorPixelErrorThreshold", _impostorPixelErrorThreshold);
    line("_numFramesToKeepImpostorSprites", _numFramesToKeepImpostorSprites);
    line("_cullMask", _cullMask);
    line("_cullMaskLeft", _cullMaskLeft);
    line("_cullMaskRight", _cullMaskRight);
    out << "}\n";
}

} // namespace osg
