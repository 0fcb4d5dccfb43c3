/* gamepads.h: what the game asks of a gamepad. Its buttons and sticks come as events. */
#pragma once

/* Does nothing on a pad without a motor, or one that is gone. `strength` is from 0 to 1. */
void gamepad_rumble(int index, float strength, int duration_ms);
