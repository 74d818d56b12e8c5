#include "parser/model/camera.h"

void wh_model_set_aspect_ratio(wh_model *model, wh_node *viewpoint, double ratio)
{
    wh_mf value = wh_model_list(model, WHIRL_MFFLOAT, ratio > 1e-6 && ratio < 1e6);
    if (value.count == 0)
        return;
    wh_node *metadata = wh_model_make(model, viewpoint, "metadata", "MetadataFloat");
    value.floats[0] = (float)ratio;
    wh_model_set_text(model, metadata, "name", WH_ASPECT_RATIO);
    wh_set_named(metadata, "value", WHIRL_MFFLOAT, &value);
}
