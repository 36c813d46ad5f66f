#pragma once

#include "Catalogue.h"

#include <unordered_set>

namespace osgDB::dotosg
{

/// 'osg::Group "name"', for messages.
std::string describe(const osg::Object& object);

/// Follows how deep a graph is. Sharing can make it deeper than its records are nested.
class Nesting
{
public:
    /// This and revisit() give false beyond the limit.
    [[nodiscard]] bool enter(const osg::Object& object);
    /// The innermost object has a label, and so may be met again.
    void share();
    void leave();
    [[nodiscard]] bool revisit(const osg::Object& object);

    /// Whether a shared object's record has been begun and not finished.
    bool isOpen(const osg::Object& object) const;
    const osg::Object* innermost() const { return _levels.empty() ? nullptr : _levels.back().object; }
    static std::string tooDeep();

private:
    struct Level
    {
        const osg::Object* object;
        std::size_t below = 0; ///< the most levels found under it so far
        bool isShared = false;
    };

    bool holdBelow(std::size_t levels);

    std::vector<Level> _levels;
    std::unordered_map<const osg::Object*, std::size_t> _heights; ///< 0 while the record is open
};

/// What the reading and the writing of one file have in common.
class Session
{
public:
    bool failed() const { return _failed; }
    std::string takeError() { return std::exchange(_error, {}); }
    /// What a message starts with.
    std::string source() const { return (fileName.empty() ? ".osg stream" : fileName) + ": "; }

    /// Empty for a stream.
    std::string fileName;
    Catalogue catalogue;
    Nesting nesting;

protected:
    void keepError(const std::string& message);
    /// Only the first warning with each text is shown.
    void warnOnce(const std::string& place, const std::string& text, const std::string& detail = {});
    /// " (in CLASS "name")" for the innermost record, or empty.
    std::string context() const;

private:
    bool _failed = false;
    std::string _error;
    std::unordered_set<std::string> _warned;
};

} // namespace osgDB::dotosg
