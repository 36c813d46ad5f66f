#pragma once

#include <osg/Notify>
#include <osgViewer/ViewerBase>

#include <cstdlib>
#include <locale>
#include <sstream>
#include <utility>

namespace osgViewer
{

/// The names that OSG_THREADING takes, which are also options.
inline constexpr std::pair<const char*, ViewerBase::ThreadingModel> threadingModelNames[] = {
    {"SingleThreaded", ViewerBase::SingleThreaded},
    {"CullDrawThreadPerContext", ViewerBase::CullDrawThreadPerContext},
    {"DrawThreadPerContext", ViewerBase::DrawThreadPerContext},
    {"CullThreadPerCameraDrawThreadPerContext", ViewerBase::CullThreadPerCameraDrawThreadPerContext}};

/// Reads the variable's words into the values. False if it is not set, or, after a warning, if it does not hold them.
template<class... Values> bool readVariable(const char* name, Values&... values)
{
    const char* text = std::getenv(name);
    if (!text || !*text) return false;
    std::istringstream words(text);
    words.imbue(std::locale::classic());
    if ((words >> ... >> values)) return true;
    OSG_WARN << "Ignoring " << name << "=" << text << ": it needs " << sizeof...(values) << " number(s)" << std::endl;
    return false;
}

/// The View or ViewConfig that the file holds. Null, after one message, if it holds neither.
osg::ref_ptr<osg::Object> readViewOrConfig(const std::string& filename);

/// Opens what OSG_CONFIG_FILE, OSG_WINDOW and OSG_SCREEN ask for, else covers all screens.
void setUpViewFromEnvironment(ViewerBase& viewer, View& view);

} // namespace osgViewer
