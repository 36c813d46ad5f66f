#pragma once

#include "Session.h"

namespace osgDB::dotosg
{

/// Writes records for one Output.
class Writing : public Session
{
public:
    static Writing& of(Output& output) { return *output._writing; }

    /// A record or a "Use". False if the object is left out, or the writing has failed.
    bool write(Output& out, const osg::Object& object);
    /// Null for an object that is left out, which gives a warning unless it is omitted on purpose.
    const Plan* planFor(const osg::Object& object);
    /// Gives the object a label if anything else may refer to it. Empty if not.
    std::string labelIfShared(Output& out, const osg::Object& object);

    void fail(Output& out, const std::string& cause);
    void warn(const std::string& text, const std::string& detail = {}) { warnOnce("", text, detail); }

    /// Significant digits of reals; 0 for as many as they need to be read back exactly.
    int digits = 0;
    /// Whether to write only what OpenSceneGraph 3.6.5 reads.
    bool compatible = false;
    /// Objects that their owner makes for itself again when it is read.
    std::unordered_set<const osg::Object*> omitted;
    /// The names under which images were saved beside the file.
    std::unordered_map<const osg::Object*, std::string> savedImages;

private:
    /// A label is found by the object's address, so that must not pass to another.
    std::vector<osg::ref_ptr<const osg::Object>> _labelled;
};

} // namespace osgDB::dotosg
