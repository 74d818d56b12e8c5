/* camera.h - what a model's camera has that a viewpoint has no field for. */
#ifndef WH_PARSER_MODEL_CAMERA_H
#define WH_PARSER_MODEL_CAMERA_H

#include "parser/model/model.h"

/* The `name` of a viewpoint's MetadataFloat, which holds its picture's width over its height. */
#define WH_ASPECT_RATIO "aspectRatio"

/* A ratio of 0 is none. */
void wh_model_set_aspect_ratio(wh_model *model, wh_node *viewpoint, double ratio);

#endif
