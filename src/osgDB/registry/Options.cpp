#include <osgDB/Options>

#include "osg/util/Text.h"

#include <osg/Group>

#include <utility>

namespace osgDB
{

Options::Options() = default;
Options::Options(const std::string& optionString) { setOptionString(optionString); }
Options::~Options() = default;

Options::Options(const Options& other, const osg::CopyOp& copyop)
    : Object(other, copyop), _str(other._str), _databasePaths(other._databasePaths),
      _objectCacheHint(other._objectCacheHint), _precisionHint(other._precisionHint),
      _buildKdTreesHint(other._buildKdTreesHint), _pluginData(other._pluginData),
      _pluginStringData(other._pluginStringData), _objectCache(other._objectCache),
      _authenticationMap(other._authenticationMap), _findFileCallback(other._findFileCallback),
      _readFileCallback(other._readFileCallback), _writeFileCallback(other._writeFileCallback),
      _fileLocationCallback(other._fileLocationCallback), _fileCache(other._fileCache), _terrain(other._terrain),
      _parentGroup(other._parentGroup)
{}

Options* Options::cloneOptions(const osg::CopyOp& copyop) const { return static_cast<Options*>(clone(copyop)); }

void Options::setOptionString(const std::string& optionString)
{
    _str = optionString;
    parsePluginStringData(optionString);
}

void* Options::getPluginData(const std::string& name)
{
    return const_cast<void*>(std::as_const(*this).getPluginData(name));
}

const void* Options::getPluginData(const std::string& name) const
{
    return _pluginData.contains(name) ? _pluginData.at(name) : nullptr;
}

const std::string Options::getPluginStringData(const std::string& name) const
{
    return _pluginStringData.contains(name) ? _pluginStringData.at(name) : "";
}

void Options::parsePluginStringData(const std::string& text, char separator1, char separator2)
{
    const std::string_view separators = separator1 == ' ' ? osg::text::whitespace : std::string_view(&separator1, 1);
    for (const std::string& word : osg::text::split(text, separators))
    {
        const std::size_t split = word.find(separator2);
        setPluginStringData(word.substr(0, split), split == word.npos ? "true" : word.substr(split + 1));
    }
}

} // namespace osgDB
