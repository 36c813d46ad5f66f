#pragma once

#include "osgPlugins/assimp/Job.h"

namespace osgPlugins::models
{
/// While it lives, gathers what Assimp logs on this thread. It gets nothing if the application has a logger of its own.
class AssimpLog
{
public:
    explicit AssimpLog(const Job& job);
    ~AssimpLog();
    AssimpLog(const AssimpLog&) = delete;
    AssimpLog& operator=(const AssimpLog&) = delete;

    /// For an import that Assimp calls a success: passes its complaints on, and throws ModelError if it lost faces.
    void report() const;

private:
    class Logger;

    const Job& _job;
    AssimpLog* const _outer;
    std::set<std::string> _warnings, _errors;
};
} // namespace osgPlugins::models
