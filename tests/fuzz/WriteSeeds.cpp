// fuzz_seeds FORMAT FOLDER writes the files that the fuzzer starts from.
#include "osgDB/native/NativeFiles.h"

#include <osg/ShapeDrawable>
#include <osgDB/ObjectWrapper>
#include <osgDB/WriteFile>

#include <iostream>

namespace
{

struct Seeds
{
    std::string format, folder;
    int count = 0;

    std::string nextName() { return folder + "/seed" + std::to_string(count++) + '.' + format; }

    void add(const osg::Node& scene, const std::string& options = {})
    {
        osgDB::writeNodeFile(scene, nextName(), osg::ref_ptr<osgDB::Options>(new osgDB::Options(options)).get());
    }
};

/// A small scene that has the object in its usual place.
osg::ref_ptr<osg::Node> sceneAround(osg::Object* object)
{
    if (object->asNode()) return object->asNode();
    if (auto* shape = dynamic_cast<osg::Shape*>(object)) return new osg::ShapeDrawable(shape);

    const osg::ref_ptr<osg::Geometry> geometry = nativeTest::triangle();
    if (osg::StateAttribute* attribute = object->asStateAttribute())
    {
        osg::StateSet* state = geometry->getOrCreateStateSet();
        attribute->isTextureAttribute() ? state->setTextureAttribute(0, attribute) : state->setAttribute(attribute);
    }
    else if (auto* array = dynamic_cast<osg::Array*>(object))
    {
        array->resizeArray(3);
        geometry->setTexCoordArray(0, array);
    }
    else if (auto* primitives = dynamic_cast<osg::PrimitiveSet*>(object))
        geometry->addPrimitiveSet(primitives);
    else if (object->asCallback())
        geometry->setUpdateCallback(object->asCallback());
    else
        geometry->setUserData(object);
    return geometry;
}

void addScenes(Seeds& seeds)
{
    for (const char* options : {"", "Compressor=zlib compressed", "SchemaData", "RobustBinaryFormat=false",
                                "TargetFileVersion=69", "TargetFileVersion=100", "TargetFileVersion=148"})
        seeds.add(*nativeTest::sampleScene(1), options);
    seeds.add(*nativeTest::composedScene());
    seeds.add(*nativeTest::computingScene());

    osgDB::ObjectWrapperManager& manager = *osgDB::Registry::instance()->getObjectWrapperManager();
    for (const char* name : {"osg::Node", "osgText::Text"}) manager.findWrapper(name);
    for (const auto& [name, wrapper] : osgDB::ObjectWrapperManager::WrapperMap(manager.getWrapperMap()))
        if (const osg::ref_ptr<osg::Object> object = wrapper->createInstance()) seeds.add(*sceneAround(object.get()));
}

void addImages(Seeds& seeds)
{
    for (GLenum format : {GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_RGB, GL_RGBA, GL_COMPRESSED_RGB_S3TC_DXT1_EXT,
                          GL_COMPRESSED_RGBA_S3TC_DXT5_EXT})
        for (GLenum type : {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT})
        {
            const osg::ref_ptr<osg::Image> image = new osg::Image;
            image->allocateImage(8, 4, 1, format, type);
            for (unsigned int i = 0; i < image->getTotalSizeInBytes(); ++i) image->data()[i] = i / 5;
            osgDB::writeImageFile(*image, seeds.nextName());
        }
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3)
    {
        std::cerr << "Usage: fuzz_seeds FORMAT FOLDER\n";
        return 2;
    }
    // Each format warns of the classes that it cannot hold.
    osg::setNotifyLevel(osg::FATAL);
    Seeds seeds{argv[1], argv[2]};
    seeds.format == "rgb" || seeds.format == "dds" ? addImages(seeds) : addScenes(seeds);
}
