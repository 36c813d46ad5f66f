#include "Sources.h"

#include <osg/Geode>
#include <osg/ShapeDrawable>
#include <osgDB/ReadFile>

namespace
{

osg::ref_ptr<osg::Node> readModel(const std::string& file) { return osgDB::readRefNodeFile(file); }

osg::ref_ptr<osg::Node> readPicture(const std::string& file)
{
    const osg::ref_ptr<osg::Image> image = osgDB::readRefImageFile(file);
    return image ? osg::createGeodeForImage(image.get()) : nullptr;
}

/// Each pixel is one unit wide, and as high as the number stored in its first channel.
osg::ref_ptr<osg::Node> readTerrain(const std::string& file)
{
    const osg::ref_ptr<osg::Image> image = osgDB::readRefImageFile(file);
    if (!image) return nullptr;
    const GLenum type = image->getDataType();
    const float fullScale = type == GL_UNSIGNED_BYTE ? 255 : type == GL_UNSIGNED_SHORT ? 65535 : 1;

    const osg::ref_ptr<osg::HeightField> field = new osg::HeightField;
    field->allocate(image->s(), image->t());
    for (unsigned int row = 0; row < field->getNumRows(); ++row)
        for (unsigned int column = 0; column < field->getNumColumns(); ++column)
            field->setHeight(column, row, image->getColor(column, row).r() * fullScale);
    const osg::ref_ptr<osg::Geode> terrain = new osg::Geode;
    terrain->addDrawable(new osg::ShapeDrawable(field.get()));
    return terrain.get();
}

} // namespace

Sources::Sources(osg::ArgumentParser& arguments)
{
    osg::ApplicationUsage& usage = *arguments.getApplicationUsage();
    usage.addCommandLineOption("--image <file>", "Show a picture on a rectangle");
    usage.addCommandLineOption("--dem <file>", "Show a picture's values as the heights of a terrain");
    for (std::string file; arguments.read("--image", file);) _files.emplace_back(file, readPicture);
    for (std::string file; arguments.read("--dem", file);) _files.emplace_back(file, readTerrain);

    for (int i = 1; i < arguments.argc();)
    {
        if (arguments.match(i, "--screenshot"))
            i += 2;
        else if (arguments.isOption(i))
            break; // what follows an unknown option may be its value
        else
        {
            _files.emplace_back(arguments[i], readModel);
            arguments.remove(i);
        }
    }
}

osg::ref_ptr<osg::Node> Sources::read() const
{
    const osg::ref_ptr<osg::Group> all = new osg::Group;
    for (const auto& [file, reader] : _files)
    {
        osg::ref_ptr<osg::Node> part = reader(file);
        if (!part || _files.size() == 1) return part;
        all->addChild(part.get());
    }
    return all.get();
}
