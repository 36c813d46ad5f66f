#pragma once

#include "osg/util/Text.h"

#include <osg/MatrixTransform>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

namespace osgPlugins
{
/// Reads "model.osgt.1,2,3.EXTENSION" as the model under a transform. Numbers with a point go in () or [].
class TransformFormat : public osgDB::ReaderWriter
{
public:
    ReadResult readObject(const std::string& name, const Options* options) const override
    {
        return readNode(name, options);
    }

    ReadResult readNode(const std::string& name, const Options* options) const override
    {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        const std::string rest = osgDB::getNameLessExtension(name);
        const bool bracketed = rest.ends_with(')') || rest.ends_with(']');
        const std::size_t dot = rest.rfind('.', bracketed ? rest.find_last_of("([") : rest.npos);

        const osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform;
        transform->setDataVariance(osg::Object::STATIC);
        if (dot == rest.npos || !configure(*transform, numbersIn(rest.substr(dot + 1))))
            return name + ": the name must be like " + _example;

        const std::string modelName = rest.substr(0, dot);
        ReadResult model = osgDB::Registry::instance()->readNode(modelName, options);
        if (!model.validNode()) return modelName + ": " + model.statusMessage();
        transform->addChild(model.getNode());
        return transform.get();
    }

protected:
    TransformFormat(const std::string& extension, const std::string& purpose, const std::string& numbers)
        : _example("model.osgt.(" + numbers + ")." + extension)
    {
        supportsExtension(extension, purpose + ": " + _example);
    }

    /// False if there are too many or too few numbers.
    virtual bool configure(osg::MatrixTransform& transform, const std::vector<double>& numbers) const = 0;

private:
    /// Empty if any is not a number.
    static std::vector<double> numbersIn(const std::string& text)
    {
        std::vector<double> numbers;
        for (const std::string& word : osg::text::split(text, "()[], "))
        {
            const auto number = osg::text::toNumber<double>(word);
            if (!number || !std::isfinite(*number)) return {};
            numbers.push_back(*number);
        }
        return numbers;
    }

    std::string _example;
};
} // namespace osgPlugins
