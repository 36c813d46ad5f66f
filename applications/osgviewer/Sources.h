#pragma once

#include <osg/ArgumentParser>
#include <osg/Node>

/// The files that the scene is made from.
class Sources
{
public:
    /// Takes them out of the arguments, once all other options but --screenshot have gone.
    explicit Sources(osg::ArgumentParser& arguments);

    bool empty() const { return _files.empty(); }

    /// Null as soon as one file cannot be read; the reader has then said why.
    osg::ref_ptr<osg::Node> read() const;

private:
    using Reader = osg::ref_ptr<osg::Node> (*)(const std::string&);

    std::vector<std::pair<std::string, Reader>> _files;
};
