#include "AssimpLog.h"

#include <assimp/DefaultLogger.hpp>

#include <mutex>
#include <utility>

namespace osgPlugins::models
{
namespace
{
thread_local AssimpLog* currentLog = nullptr;

/// Sound files cause these, and nothing that would be drawn is lost.
bool isHarmless(const std::string& error)
{
    constexpr const char* phrases[] = {"no material assigned", "additional binormal", "additional tangent", "FOV"};
    return std::ranges::any_of(phrases, [&](const char* phrase) { return error.find(phrase) != error.npos; });
}
} // namespace

/// Assimp has one logger for the whole process.
class AssimpLog::Logger : public Assimp::Logger
{
public:
    bool attachStream(Assimp::LogStream*, unsigned) override { return false; }
    bool detachStream(Assimp::LogStream*, unsigned) override { return false; }

private:
    void OnDebug(const char*) override {}
    void OnVerboseDebug(const char*) override {}
    void OnInfo(const char*) override {}

    void OnWarn(const char* message) override
    {
        if (currentLog) currentLog->_warnings.emplace(osg::text::trimmed(message));
    }

    void OnError(const char* message) override
    {
        if (currentLog) currentLog->_errors.emplace(osg::text::trimmed(message));
    }
};

AssimpLog::AssimpLog(const Job& job) : _job(job), _outer(std::exchange(currentLog, this))
{
    static std::once_flag installed;
    std::call_once(installed, [] {
        if (Assimp::DefaultLogger::isNullLogger()) Assimp::DefaultLogger::set(new Logger);
    });
}

AssimpLog::~AssimpLog() { currentLog = _outer; }

void AssimpLog::report() const
{
    for (const std::string& warning : _warnings)
    {
        // This is the only trace of the faces that the glTF reader drops.
        if (warning.find("out-of-range indices") != warning.npos)
            throw ModelError("a face refers to a vertex that the file lacks");
        OSG_INFO << _job.fileName << ": " << warning << std::endl;
    }
    for (const std::string& error : _errors)
        if (!isHarmless(error)) _job.warn(error);
}
} // namespace osgPlugins::models
