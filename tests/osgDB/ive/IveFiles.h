#pragma once

#include "../native/NativeFiles.h"
#include "support/CapturedMessages.h"

#include <osg/Texture2D>

namespace iveTest
{

using nativeTest::has;
using nativeTest::triangle;
using nativeTest::verticesOf;
using ReadResult = osgDB::ReaderWriter::ReadResult;

inline const osgDB::ReaderWriter& plugin()
{
    const osgDB::ReaderWriter* found = osgDB::Registry::instance()->getReaderWriterForExtension("ive");
    if (!found) throw std::runtime_error("the ive plugin is missing");
    return *found;
}

inline osg::ref_ptr<osgDB::Options> with(const std::string& options) { return new osgDB::Options(options); }

inline std::string write(const osg::Object& object, const std::string& options = "")
{
    std::ostringstream out;
    const auto result = plugin().writeObject(object, out, with(options).get());
    EXPECT_TRUE(result.success()) << result.message();
    return out.str();
}

inline ReadResult read(const std::string& bytes)
{
    std::istringstream in(bytes);
    return plugin().readObject(in);
}

/// These throw, and so fail the test, if the object is not a T.
template<class T> T& as(osg::Object* object)
{
    if (!object) throw std::runtime_error("an object is missing");
    return dynamic_cast<T&>(*object);
}

template<class T = osg::Group> osg::ref_ptr<T> readAs(const std::string& bytes)
{
    ReadResult result = read(bytes);
    if (!result.validObject()) throw std::runtime_error("not read: " + result.message());
    return &as<T>(result.getObject());
}

template<class T> osg::ref_ptr<T> roundTrip(const osg::ref_ptr<T>& object, const std::string& options = "")
{
    return readAs<T>(write(*object, options));
}

template<class T> T& attributeOf(osg::Node& node)
{
    const osg::ref_ptr<T> example = new T;
    osg::StateSet& state = as<osg::StateSet>(node.getStateSet());
    return as<T>(example->isTextureAttribute() ? state.getTextureAttribute(0, example->getType())
                                               : state.getAttribute(example->getType()));
}

inline osg::ref_ptr<osg::Group> groupWith(osg::StateAttribute* attribute)
{
    osg::ref_ptr<osg::Group> group = new osg::Group;
    osg::StateSet& state = *group->getOrCreateStateSet();
    attribute->isTextureAttribute() ? state.setTextureAttribute(0, attribute) : state.setAttribute(attribute);
    return group;
}

inline osg::ref_ptr<osg::Geode> geodeWith(osg::Drawable* drawable)
{
    osg::ref_ptr<osg::Geode> geode = new osg::Geode;
    geode->addDrawable(drawable);
    return geode;
}

/// 2 x 2 RGBA, with bytes that count up from `first`.
inline osg::ref_ptr<osg::Image> smallImage(unsigned int first = 1)
{
    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(2, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    for (unsigned int i = 0; i < 16; ++i) image->data()[i] = static_cast<unsigned char>(first + i);
    return image;
}

/// Every property, as .osgt gives them.
inline std::string dump(const osg::Object& object) { return nativeTest::write(object, nativeTest::text); }

/// A scene of the records of osg, with only what the format holds exactly, varied by the seed.
osg::ref_ptr<osg::Group> storableScene(unsigned int seed);

} // namespace iveTest
