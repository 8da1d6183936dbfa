import gc


def run() -> None:
    # Imports make no garbage, and collecting during them would add a tenth to an easy deal's time.
    gc.disable()
    from .main import main

    gc.freeze()
    gc.enable()
    main(prog_name="solitaire-solve")


if __name__ == "__main__":
    run()
