#pragma once

#include "osg/util/Text.h"

#include <osg/Notify>
#include <osgDB/Options>

#include <set>
#include <stdexcept>

namespace osgPlugins::models
{
/// The cause, in words, for which a model cannot be read or written. It never leaves the plugin.
using ModelError = std::runtime_error;

enum class Format
{
    Gltf,
    Obj,
    Stl,
    Ply,
    Collada,
    Fbx,
    ThreeDs
};

/// The reading or writing of one file.
class Job
{
public:
    Job(Format kind, std::string lowerCaseExtension, std::string name, osgDB::Options* given)
        : format(kind), extension(std::move(lowerCaseExtension)), fileName(std::move(name)), options(given),
          _words(osg::text::split(given->getOptionString()))
    {}

    const Format format;
    const std::string extension;
    const std::string fileName;
    /// The file's folder is the first of their paths.
    const osg::ref_ptr<osgDB::Options> options;

    bool has(std::string_view option) const { return std::ranges::find(_words, option) != _words.end(); }

    /// The number in an option `name=number`, which must lie between 0 and `highest`.
    template<class Number> std::optional<Number> number(const std::string& name, int highest) const
    {
        for (const std::string& word : _words)
        {
            if (!word.starts_with(name + '=')) continue;
            const auto value = osg::text::toNumber<Number>(std::string_view(word).substr(name.size() + 1));
            if (value && *value >= 0 && *value <= Number(highest)) return value;
            throw ModelError("the option " + word + " needs a number from 0 to " + std::to_string(highest));
        }
        return std::nullopt;
    }

    /// Tells the user, once, of something that does not stop the job.
    void warn(const std::string& cause) const
    {
        if (_warned.insert(cause).second) OSG_WARN << fileName << ": " << cause << std::endl;
    }

private:
    const std::vector<std::string> _words;
    mutable std::set<std::string> _warned;
};
} // namespace osgPlugins::models
